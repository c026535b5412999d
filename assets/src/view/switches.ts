// A list of named things, each with a small histogram and a menu.
import { say } from "../strings";
import { type Content, h } from "./markup";
import type { Switch, Switches } from "./types";
import { actionButton } from "./words";

const [WIDTH, HEIGHT] = [48, 24];

export function drawSwitches({ control, items, actions }: Switches): Content {
  const buttons = actions.map((action) => actionButton(action));
  return [
    h(
      "ul",
      {},
      items.map((item) => drawSwitch(item, control)),
    ),
    buttons.length > 0 && h("div", { class: "row" }, buttons),
  ];
}

function drawSwitch({ name, text, counts, options, chosen, muted }: Switch, control: string) {
  const menu = {
    name: `${control}-${name}`,
    "data-control": control,
    "data-item": name,
    "aria-label": say("figure.switch", { name }),
    autocomplete: "off",
    disabled: options.length < 2,
  };
  const choices = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h(
    "li",
    { class: muted && "muted" },
    histogram(counts),
    h("b", {}, name),
    h("select", menu, choices),
    h("span", {}, text),
  );
}

function histogram(counts: number[]): Content {
  const [step, most] = [WIDTH / counts.length, Math.max(1, ...counts)];
  // A lone row far out is what the picture is for, so no bar is too low to see.
  const bar = (count: number, index: number) => {
    const height = count && Math.max(1.5, (HEIGHT * count) / most);
    const left = (index * step).toFixed(1);
    return `M${left} ${HEIGHT}v-${height.toFixed(1)}h${(step - 1).toFixed(1)}V${HEIGHT}z`;
  };
  const box = { width: WIDTH, height: HEIGHT, "aria-hidden": "true" };
  return h("svg", box, h("path", { d: counts.map(bar).join("") }));
}
