import { stemmer } from "@orama/stemmers/portuguese";

// The stemmer keeps "função" from "funções", and "variável" from "variáveis".
window.shrinkageStem = (term) => stemmer(term.replace(/oes$/, "ao").replace(/veis$/, "vel"));
