import { stemmer } from "@orama/stemmers/french";

// A term has lost its accents, by which the stemmer would know "-ée".
window.shrinkageStem = (term) => stemmer(term.replace(/ees?$/, "e"));
