// A slider: its stops, its typed value and its landmarks.
import { say } from "../strings";
import { type Content, h } from "../view/markup";
import { clamp } from "../view/scale";
import { htmlText, significant, textWidth } from "../view/text";
import type { Pairs } from "../view/types";
import type { Slider } from "./spec";

/** How far along the stops a value lies: 2.5 is midway between the third and the fourth. */
function placeOf({ stops }: Slider, value: number): number {
  const above = stops.findIndex((stop) => stop >= value);
  if (above <= 0) return above < 0 ? stops.length - 1 : 0;
  const [low = 0, high = 1] = stops.slice(above - 1);
  return above - 1 + (value - low) / (high - low);
}

export function nearestStop(slider: Slider, value: number): number {
  return stopAt(slider, placeOf(slider, value));
}

/** The value that the slider takes when it is given this one. */
export function accepted(slider: Slider, value: number): number {
  if (slider.snaps) return nearestStop(slider, value);
  return clamp(slider.whole ? Math.round(value) : value, slider.low, slider.high);
}

export function stepFrom(slider: Slider, value: number, steps: number): number {
  const place = placeOf(slider, value);
  return stopAt(slider, (steps > 0 ? Math.floor(place) : Math.ceil(place)) + steps);
}

function stopAt({ stops, low }: Slider, place: number): number {
  return stops[clamp(Math.round(place), 0, stops.length - 1)] ?? low;
}

/** An evenly spaced track holds real values. Any other holds the numbers of its stops. */
function evenStep({ stops, low, high }: Slider): number | undefined {
  const step = Number(((high - low) / (stops.length - 1)).toPrecision(12));
  const even = stops.every((stop, index) => Math.abs(stop - low - index * step) < step * 1e-6);
  return even && String(step).length < 10 ? step : undefined;
}

export function valueOfTrack(slider: Slider, position: number): number {
  return evenStep(slider) ? nearestStop(slider, position) : stopAt(slider, position);
}

export function typedText(value: number): string {
  return String(Number(value.toPrecision(6))).replace("-", "−");
}

export interface SliderLook {
  value: number;
  landmarks: Pairs<string, number>;
  playing: boolean;
  disabled: boolean;
}

export function drawSlider(slider: Slider, look: SliderLook): Content {
  const { name, label, unit, stops } = slider;
  const { value, playing, disabled } = look;
  const step = evenStep(slider);
  const place = Math.round(placeOf(slider, value));
  const range = step
    ? { min: slider.low, max: slider.high, step, value: stops[place] }
    : { min: 0, max: stops.length - 1, step: 1, value: place };
  const shared = { autocomplete: "off", disabled };
  const track = h("input", {
    type: "range",
    name,
    ...range,
    ...shared,
    "aria-label": label,
    "aria-valuetext": `${significant(value, 6)} ${unit}`.trim(),
    style: `--share:${(place / (stops.length - 1)).toFixed(4)}`,
  });
  const typed = h("input", {
    type: "text",
    name: `${name}-typed`,
    value: typedText(value),
    ...shared,
    // Phones' number pads have no minus sign.
    inputmode: slider.low < 0 ? null : "decimal",
    "aria-label": say("control.type_a_value", {
      label,
      low: `${slider.low}`,
      high: `${slider.high}`,
    }),
  });
  const play = h("button", {
    type: "button",
    class: playing ? "play playing" : "play",
    "data-plays": name,
    "aria-label": say(playing ? "control.pause" : "control.play", { label }),
    disabled,
  });
  return [
    h("span", { class: "control-label", "aria-hidden": "true" }, htmlText(label)),
    h("span", { class: "typed" }, typed, unit && h("span", {}, htmlText(unit))),
    slider.play && play,
    h("div", { class: "track" }, track, drawLandmarks(slider, look)),
  ];
}

/** Each name is under its tick. Where names would collide they part, and the ticks bend after them. */
function drawLandmarks(slider: Slider, { landmarks, disabled }: SliderLook): Content {
  const marks = landmarks
    .filter(([, value]) => value >= slider.low && value <= slider.high)
    .map(([label, value]) => ({
      label,
      value,
      share: (100 * placeOf(slider, value)) / (slider.stops.length - 1),
      width: textWidth(label) + 8,
    }))
    .sort((a, b) => a.share - b.share);
  const centres = partedCentres(marks);
  const drawn = marks.map(({ label, value, share, width }, index) => {
    const sets = JSON.stringify([[slider.name, value]]);
    const button = { type: "button", "data-sets": sets, style: `width:${width}px`, disabled };
    const style = `--tick:${share.toFixed(2)}%;--centre:${centres[index]}`;
    return h("span", { style }, h("i"), h("button", button, htmlText(label)));
  });
  return h("div", { class: "landmarks" }, drawn);
}

/**
 * The nearest places to the ticks at which no names overlap, as CSS, since the track's width is
 * not known here. It is isotonic regression in its max-min form.
 */
function partedCentres(marks: { share: number; width: number }[]): string[] {
  const sum = (values: number[]) => values.reduce((total, one) => total + one, 0);
  const widths = marks.map(({ width }) => width);
  const packed = widths.map((width, index) => sum(widths.slice(0, index)) + width / 2);
  const startOf = (first: number, last: number) => {
    const mean = (values: number[]) =>
      (sum(values.slice(first, last + 1)) / (last + 1 - first)).toFixed(2);
    return `${mean(marks.map(({ share }) => share))}% - ${mean(packed)}px`;
  };
  const places = [...marks.keys()];
  return places.map((index) => {
    const lowest = (first: number) => places.slice(index).map((last) => startOf(first, last));
    const start = `max(${places.slice(0, index + 1).map((first) => `min(${lowest(first)})`)})`;
    const room = `100% + var(--spare-right) - ${sum(widths)}px`;
    return `calc(${packed[index]}px + clamp(-1 * var(--spare-left), ${start}, ${room}))`;
  });
}
