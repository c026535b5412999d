import { stemmer } from "@orama/stemmers/spanish";

// A term has lost its accents, and the stemmer keeps "matriz" and "matrices" apart.
window.shrinkageStem = (term) => stemmer(term.replace(/cion$/, "ción").replace(/ices$/, "iz"));
