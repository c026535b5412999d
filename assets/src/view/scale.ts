// An axis laid along a run of pixels, and its ticks.
import { scaleLinear, scaleLog } from "d3-scale";
import { powerOfTen, significant, textWidth } from "./text";
import type { Axis, Pairs } from "./types";

const FAR = 1e5;

export interface Scale {
  /** To a tenth of a pixel, and never so far off the chart that a browser drops the shape. */
  (value: number): number;
  invert(pixel: number): number;
}

function d3Scale(axis: Axis) {
  return (axis.log ? scaleLog() : scaleLinear()).domain([axis.low, axis.high]);
}

export function scaleOf(axis: Axis, start: number, end: number): Scale {
  const scale = d3Scale(axis).range([start, end]);
  const toPixel = (value: number) => {
    const pixel = scale(axis.log ? Math.max(value, Number.MIN_VALUE) : value);
    return tenth(clamp(pixel, -FAR, FAR));
  };
  return Object.assign(toPixel, { invert: scale.invert });
}

export function tenth(pixel: number): number {
  return Math.round(pixel * 10) / 10;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function covers(axis: Axis, value: number): boolean {
  const low = Math.min(axis.low, axis.high);
  const high = Math.max(axis.low, axis.high);
  // Precomputed values are rounded to six digits.
  return value >= low - Math.abs(low) * 1e-5 && value <= high + Math.abs(high) * 1e-5;
}

/** About `count` values with their labels. */
export function ticksOf(axis: Axis, count: number): Pairs<number, string> {
  if (axis.ticks.length) return axis.ticks.filter(([value]) => covers(axis, value));
  const values = axis.log ? logTicks(axis, count) : d3Scale(axis).ticks(count);
  const asPowers = axis.log && values.some((value) => value < 1e-3 || value > 1e4);
  return values.map((value) => {
    const power = Math.log10(value);
    const isPower = asPowers && Math.abs(power - Math.round(power)) < 1e-9 && value !== 1;
    return [value, isPower ? powerOfTen(Math.round(power)) : significant(value, 9)];
  });
}

/** As many ticks as fit side by side in `length` pixels. */
export function ticksAcross(axis: Axis, length: number): Pairs<number, string> {
  for (let count = clamp(Math.round(length / 55), 2, 8); ; count--) {
    const ticks = ticksOf(axis, count);
    const widest = Math.max(...ticks.map(([, label]) => textWidth(label)));
    if (count <= 2 || (widest + 10) * ticks.length <= length + widest) return ticks;
  }
}

function logTicks(axis: Axis, count: number): number[] {
  const first = Math.floor(Math.log10(Math.min(axis.low, axis.high)));
  const last = Math.ceil(Math.log10(Math.max(axis.low, axis.high)));
  const powers = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const multiples = (factors: number[], of: number[]) =>
    of
      .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
      .filter((value) => covers(axis, value));
  const decades = multiples([1], powers);
  if (decades.length > 2) {
    const stride = Math.ceil(decades.length / (count + 2));
    const strided = powers.filter((power) => power % stride === 0);
    return multiples([1], strided);
  }
  const fine = multiples([1, 2, 5], powers);
  if (fine.length < 2) return d3Scale({ ...axis, log: false }).ticks(count);
  return fine.length <= count + 2 ? fine : multiples([1, 3], powers);
}
