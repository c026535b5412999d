// The tabs above a sim's source: the book's modules that it uses, and pycore. Those are to read.
import { element } from "../../dom";
import { type Editor, openEditor } from "../../editor";
import { loadJson } from "../../load";
import { sitePath } from "../../site";
import { say } from "../../strings";
import { h } from "../../view/markup";
import { patch } from "../../view/patch";

/** As site_builder/sims/reading_list.py writes it. */
export interface ReadingList {
  modules: string[];
  uses: [name: string, file: string, line: number][];
}

type Texts = Record<string, string>;

const PYCORE = "pycore";
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const loaded = new Map<string, Promise<Texts>>();
let drawers = 0;

function textsOf(logicalName: string): Promise<Texts> {
  const loading = loaded.get(logicalName) ?? loadJson<Texts>(sitePath(logicalName));
  loaded.set(logicalName, loading);
  loading.catch(() => loaded.delete(logicalName));
  return loading;
}

/** `own` holds the editor of the sim's own file, and becomes the panel of the first tab. */
export function addTabs(own: HTMLElement, ownName: string, { modules, uses }: ReadingList): void {
  const names = [ownName, ...modules, PYCORE];
  const id = `source-${++drawers}`;
  const [list, other] = [element("div"), element("div")];
  Object.assign(list, {
    className: "source-tabs",
    role: "tablist",
    ariaLabel: say("source.files"),
  });
  Object.assign(own, { role: "tabpanel", id: `${id}-own` });
  Object.assign(other, { role: "tabpanel", id: `${id}-other` });
  own.before(list);
  own.after(other);
  const reader = new Reader(other, uses);
  let chosen = 0;

  const choose = (index: number) => {
    chosen = index;
    const tabs = names.map((name, at) => {
      const state = { "aria-selected": String(at === index), tabindex: at === index ? 0 : -1 };
      const tie = { id: `${id}-${at}`, "aria-controls": (at ? other : own).id };
      return h("button", { type: "button", role: "tab", ...state, ...tie }, name);
    });
    patch(list, tabs);
    [own.hidden, other.hidden] = [index > 0, index === 0];
    (index ? other : own).setAttribute("aria-labelledby", `${id}-${index}`);
    if (index) void reader.open(names[index] ?? PYCORE);
  };
  list.addEventListener("click", ({ target }) => {
    const index = [...list.children].indexOf(target as Element);
    if (index >= 0 && index !== chosen) choose(index);
  });
  list.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation(); // in full screen, these keys turn the slides
    choose((chosen + step + names.length) % names.length);
    (list.children[chosen] as HTMLElement).focus();
  });
  choose(0);
}

/** Shows one file at a time. For pycore, a menu leads to each function that the sim calls. */
class Reader {
  private readonly head = element("div");
  private readonly place = element("div");
  private editor?: Promise<Editor>;
  private wanted = "";
  private inPycore: string;

  constructor(
    panel: HTMLElement,
    private readonly uses: ReadingList["uses"],
  ) {
    this.head.className = "row";
    this.inPycore = uses[0]?.[0] ?? "pycore/__init__.py";
    panel.append(this.head, this.place);
    this.head.addEventListener("change", ({ target }) => {
      this.inPycore = (target as HTMLSelectElement).value;
      void this.open(PYCORE);
    });
  }

  async open(name: string): Promise<void> {
    this.wanted = name;
    const isPycore = name === PYCORE;
    try {
      this.editor ??= openEditor(this.place, "", { label: say("source.to_read") });
      const loading = textsOf(isPycore ? "pycore-source.json" : "book-source.json");
      if (!isPycore || !this.head.querySelector("select")) this.tell(say("source.loading"));
      const [texts, editor] = await Promise.all([loading, this.editor]);
      if (this.wanted !== name) return;
      const use = this.uses.find(([used]) => used === this.inPycore);
      const [file, line] = isPycore ? [use?.[1] ?? this.inPycore, use?.[2] ?? 1] : [name, 1];
      const words = h("span", { role: "status" }, say("source.read_only", { file }));
      patch(this.head, [isPycore && this.menu(Object.keys(texts)), words]);
      this.place.hidden = false;
      editor.setText(texts[file] ?? "");
      editor.showLine(line);
    } catch (error) {
      if (this.wanted === name) {
        this.place.hidden = true;
        this.tell(say("source.not_loaded", { reason: (error as Error).message }));
      }
    }
  }

  private tell(words: string): void {
    patch(this.head, h("span", { role: "status" }, words));
  }

  private menu(files: string[]) {
    const group = (label: string, names: string[]) =>
      h(
        "optgroup",
        { label },
        names.map((name) => h("option", { value: name, selected: name === this.inPycore }, name)),
      );
    const used = this.uses.map(([name]) => name);
    const groups = [group(say("source.used"), used), group(say("source.every_file"), files)];
    return h("select", { "aria-label": say("source.go_to") }, groups);
  }
}
