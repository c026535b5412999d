/** A host page sends this to ask a frame for its height. The frame's answers carry it as `type`. */
export const HEIGHT = "shrinkage:height";
