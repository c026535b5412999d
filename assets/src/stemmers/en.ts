import { stem } from "porter2";

// British spellings first become American.
window.shrinkageStem = (term) => stem(term.replace(/(?<=...)is(?=ing|e|ation)/, "iz"));
