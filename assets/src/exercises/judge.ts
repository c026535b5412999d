// Judges a typed number: for Check in the page, and for `shrinkage mark`.
import { say } from "../strings";
import { answerReadings, readings } from "../typed-number";

export type Target = [value: number, tolerance: number];

export interface Judgement {
  isRight: boolean;
  /** Which of the usual wrong answers it is, or -1. */
  usual: number;
  remark: string;
  /** Why a person should look at it before it counts. */
  doubt: string;
}

/** Within this share of the answer, a miss is probably rounding. */
const NEAR = 0.1;
const LONGEST_NUMBER = 200;
const POINT_FOR_THOUSANDS = /(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.,])/;
const TWO_READINGS = "can be read as a decimal or as thousands";

/** Nothing, if the text is no number. */
export function judgeNumber(
  typed: string,
  question: string,
  right: Target,
  usual: Target[],
): Judgement | undefined {
  const values = typed.length > LONGEST_NUMBER ? [] : answerReadings(typed, right[0], question);
  if (!values.length) return undefined;
  const hits = ([value, tolerance]: Target, tried = values) =>
    tried.some((one) => Math.abs(one - value) <= tolerance);
  if (hits(right)) {
    // "1,500" is right for 1.5, unless 1500 is a likely mistake.
    const others = readings(typed).filter((one) => !hits(right, [one]));
    const given = (question.match(/\d[\d,]*/g) ?? []).map((one) => one.replaceAll(",", ""));
    const likely = [...usual, ...given.map((one): Target => [Number(one), 0])];
    const isDoubtful = typed.includes(",") && likely.some((target) => hits(target, others));
    return { isRight: true, usual: -1, remark: "", doubt: isDoubtful ? TWO_READINGS : "" };
  }
  const [answer, tolerance] = right;
  const places = /[.,](\d{1,20})/.exec(typed)?.[1]?.length ?? 0;
  let [remark, doubt] = ["", ""];
  // The sheet may have asked for just so many places.
  if (hits([Number(answer.toFixed(places)), 0], values.filter(Boolean))) {
    doubt = "is the answer rounded, but by more than the tolerance";
  }
  if (hits(right, readings(typed.replace(POINT_FOR_THOUSANDS, "$1$2")))) {
    [remark, doubt] = [say("exercise.decimal_point"), TWO_READINGS];
  } else if (hits(right, readings(typed, { inPercent: true }))) {
    remark = say("exercise.percent_sign");
    doubt = "is right if the question asks for a percentage";
  } else if (hits([-answer, tolerance])) {
    remark = say("exercise.wrong_sign");
  } else if (tolerance > 0 && hits([answer, NEAR * Math.abs(answer)])) {
    remark = say("exercise.close");
  }
  return { isRight: false, usual: usual.findIndex((target) => hits(target)), remark, doubt };
}
