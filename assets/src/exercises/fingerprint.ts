// The pieces of a fingerprint, whose form is in site_builder/chapters/exercises/fingerprints.py.

export function questionIn(fingerprint = ""): string {
  return fingerprint.split(".")[0] ?? "";
}

export function optionsIn(fingerprint = ""): string[] {
  return fingerprint.split(".")[1]?.split("-") ?? [];
}
