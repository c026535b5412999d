/** A wide formula or table scrolls inside itself, and only then takes a keyboard's tab stop. */
export function startScrollers(): void {
  const boxes = document.querySelectorAll(".equation-body, .scroll:not([tabindex])");
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  const observeAfresh = () => {
    observer.disconnect();
    for (const box of boxes) observer.observe(box);
  };
  observeAfresh();
  // A font that arrives changes what is in a box, but not the box.
  document.fonts.addEventListener("loadingdone", observeAfresh);
}
