// Judges a typed number: for Check in the page, and for `shrinkage mark`.
import { answerReadings, readings } from "../typed-number";

export type Target = [value: number, tolerance: number];

export interface Judgement {
  isRight: boolean;
  /** Which of the usual wrong answers it is, or -1. */
  usual: number;
  remark: string;
}

/** Within this share of the answer, a miss is probably rounding. */
const NEAR = 0.1;
const LONGEST_NUMBER = 200;

/** Nothing, if the text is no number. */
export function judgeNumber(
  typed: string,
  question: string,
  right: Target,
  usual: Target[],
): Judgement | undefined {
  const values = typed.length > LONGEST_NUMBER ? [] : answerReadings(typed, question);
  if (!values.length) return undefined;
  const hits = ([value, tolerance]: Target, tried = values) =>
    tried.some((one) => Math.abs(one - value) <= tolerance);
  if (hits(right)) return { isRight: true, usual: -1, remark: "" };
  const [answer, tolerance] = right;
  let remark = "";
  if (hits(right, readings(typed, { inPercent: true }))) {
    remark = "The % sign divides your number by 100. Is that what you meant?";
  } else if (hits([-answer, tolerance])) {
    remark = "The size is right. Check the sign.";
  } else if (tolerance > 0 && hits([answer, NEAR * Math.abs(answer)])) {
    remark = "You are close. Check your working, and keep more digits.";
  }
  return { isRight: false, usual: usual.findIndex((target) => hits(target)), remark };
}
