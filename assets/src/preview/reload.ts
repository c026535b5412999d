// Added to pages by `shrinkage serve`: reloads after a good build, and says why there is none.
// It asks often and briefly: a held connection per tab would use up the browser's six.
const ASK_EVERY_MS = 150;
const PANEL_STYLE = `position: fixed; inset: auto 0 0; z-index: 100; max-height: 60vh; margin: 0;
  padding: 1rem 1.5rem; overflow: auto; border-top: 3px solid #bb2f33; background: #22252a;
  color: #f5f3ee; font: 0.875rem/1.6 ui-monospace, monospace; white-space: pre-wrap`;

const version = document.currentScript?.dataset.version;
const panel = Object.assign(document.createElement("pre"), { id: "build-errors", role: "alert" });
panel.style.cssText = PANEL_STYLE;

interface News {
  version: string;
  errors: string;
  delay: string;
}

function show({ errors, delay }: News): void {
  const text = delay
    ? `The book is still building. An edit stops the code below, and starts again.\n\n${delay}`
    : `The book did not build. This page will update when it does.\n\n${errors}`;
  if (!errors && !delay) panel.remove();
  else if (!panel.isConnected || panel.textContent !== text) {
    panel.textContent = text;
    document.body.append(panel);
  }
}

async function ask(): Promise<void> {
  const news: News | undefined = await fetch("/_preview/news")
    .then((response) => response.json())
    .catch(() => undefined); // the server has stopped, and may come back
  if (news && news.version !== version) return location.reload();
  if (news) show(news);
  setTimeout(ask, ASK_EVERY_MS);
}

if (window.origin !== "null") ask();
