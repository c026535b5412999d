import { stemmer } from "@orama/stemmers/german";

window.shrinkageStem = stemmer;
