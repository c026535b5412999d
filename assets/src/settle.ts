/** Shows the page as soon as the fonts of its first layout have arrived. */
export function showWhenSettled(): void {
  // Fonts are asked for only by a layout.
  document.body.getBoundingClientRect();
  void document.fonts.ready.then(() => document.documentElement.classList.remove("settling"));
}
