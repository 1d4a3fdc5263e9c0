// Judging a typed number in an export. It is the twin of teaching/answers.py, which gives the reasons.
// One table of cases tests both.

/** @typedef {{value: number, unit: number, figures: number, count?: boolean}} Figure */
/** @typedef {{answer: Figure, tolerance: number | null, feedback: [Figure, string][]}} Key */

const MAX_LENGTH = 60;
const SLACK = 0.001;
// Python compares fractions exactly. This much covers the rounding of doubles.
const NOISE = 4 * Number.EPSILON;

const WHOLE = String.raw`[1-9]\d{0,2}(?:[, ]\d{3})+|\d+`;
const FRACTION = new RegExp(String.raw`^(?:(\d+) (?=\d\d? ?/))?(${WHOLE}) ?(?:/|in|out of|of) ?(${WHOLE})$`);
const QUOTIENT = /^(\d*\.?\d+) ?\/ ?(\d*\.?\d+)$/;
const DECIMAL = /^(?=[.,]?\d)(\d*)(?:[.,](\d+))?(?:e([+-]?\d\d?))?$/;
const GROUPED = /^([1-9]\d{0,2}([,. ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const PARTS = /^(?:[=≈~]|about)? ?([+-]?) ?(.*?) ?(%|per ?cent|points?)?\.?$/;

/**
 * @param {Key} key
 * @param {string} typed
 * @returns {[import("./types.js").Attempt["verdict"], string]} The verdict, and any feedback.
 */
export function judge({ answer, tolerance, feedback }, typed) {
  const meanings = readings(typed);
  if (!meanings.length) return ["unreadable", ""];
  const [nearest] = feedback
    .flatMap(([wrong, html]) =>
      meanings
        .filter((one) => matches(one, wrong, tolerance))
        .map((one) => ({ html, gap: Math.abs(one.value - wrong.value), same: near(one, wrong, 0) })),
    )
    .sort((one, other) => one.gap - other.gap);
  if (!nearest?.same && meanings.some((one) => matches(one, answer, tolerance))) return ["right", ""];
  if (nearest) return ["wrong", nearest.html];
  const isChance = answer.value > 0 && answer.value < 1;
  const lacksPercent = (/** @type {Figure & {percent: boolean}} */ one) =>
    !one.percent && one.value > 1 && matches(scaled(one, 0.01), answer, tolerance);
  if (isChance && meanings.some(lacksPercent)) return ["percent", ""];
  return [!answer.count && meanings.some((one) => shortens(one, answer, 1)) ? "rough" : "wrong", ""];
}

/** @param {string} typed */
export function readings(typed) {
  const plain = typed
    .replace(/(?=[¼-¾⅐-⅞])/g, " ")
    .replace(/[²³¹⁰-⁹]/g, "^")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^["'`‘’“”]+|["'`‘’“”]+$/g, "")
    .replace(/[−–]/g, "-")
    .replace(/[⁄∕÷]/g, "/");
  const parts = plain.length <= MAX_LENGTH && PARTS.exec(plain);
  if (!parts) return [];
  const percent = Boolean(parts[3]) && !parts[3].startsWith("point");
  const factor = (parts[1] === "-" ? -1 : 1) * (percent ? 0.01 : 1);
  return unsigned(parts[2]).map((one) => ({ ...scaled(one, factor), percent }));
}

/**
 * @param {string} text
 * @returns {Figure[]}
 */
function unsigned(text) {
  const digits = (/** @type {string} */ part) => part.replace(/\D/g, "");
  const fraction = FRACTION.exec(text);
  if (fraction) {
    const [whole, above, below] = fraction.slice(1).map((part) => Number(digits(part ?? "0")));
    return below ? [{ value: (whole * below + above) / below, unit: 0, figures: 0 }] : [];
  }
  const [, top, bottom] = QUOTIENT.exec(text)?.map(Number) ?? [];
  if (bottom) return [{ value: top / bottom, unit: 0, figures: 0 }];
  const [plain, grouped] = [DECIMAL.exec(text), GROUPED.exec(text)];
  return [
    ...(plain ? [decimal(plain[1], plain[2] ?? "", Number(plain[3] ?? 0))] : []),
    ...(grouped ? [decimal(digits(grouped[1]), grouped[3] ?? "", 0)] : []),
  ];
}

/** @param {string} whole @param {string} places @param {number} exponent */
function decimal(whole, places, exponent) {
  const power = `e${exponent - places.length}`;
  const figures = (whole + places).replace(/^0+/, "").length;
  return { value: Number(whole + places + power), unit: Number(`1${power}`), figures };
}

/** @param {Figure} figure @param {number} factor */
function scaled({ value, unit, figures }, factor) {
  return { value: value * factor, unit: unit * Math.abs(factor), figures };
}

/** @param {Figure} one @param {Figure} other @param {number} allowed */
function near(one, other, allowed) {
  const size = Math.max(Math.abs(one.value), Math.abs(other.value));
  return Math.abs(one.value - other.value) <= allowed + NOISE * size;
}

/** @param {Figure} given @param {Figure} answer @param {number | null} tolerance */
function matches(given, answer, tolerance) {
  if (tolerance !== null) return near(given, answer, tolerance);
  if (answer.count) return near(given, answer, 0);
  const slack = Number.isInteger(answer.value) ? 0 : SLACK * Math.abs(answer.value);
  return near(given, answer, slack) || shortens(given, answer, 2) || shortens(answer, given, 2);
}

/** @param {Figure} short @param {Figure} full @param {number} figures */
function shortens(short, full, figures) {
  if (short.figures < figures) return false;
  const cut = (full.value - short.value) * Math.sign(short.value);
  const isCutOff = short.figures >= 3 && cut > 0 && cut < short.unit - NOISE * Math.abs(full.value);
  return near(short, full, short.unit / 2) || isCutOff;
}
