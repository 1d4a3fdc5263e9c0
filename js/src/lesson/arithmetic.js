// What typed arithmetic comes to, in exact fractions. It is the twin of teaching/arithmetic.py, which gives the reasons.

/** @typedef {[bigint, bigint]} Ratio In its lowest terms, with the sign above the line. */
/** @typedef {{ratio: Ratio, unit?: number, figures?: number, isWhole: boolean}} Value With a `unit`, it is one number in decimals. */
/** @typedef {string | Value} Token */

const MAX_BITS = 10_000n;
const LARGEST = 10n ** 200n;

const WHOLE = String.raw`[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)|\d+`;
const DECIMAL = String.raw`(?=\.?\d)(${WHOLE})?(?:\.((?:\d{3} )+\d{1,3}(?!\d)|\d+))?(?:e([+-]?\d\d?))?`;
const TOKEN = new RegExp(String.raw`(\d+) ?([cp]) ?(\d+)|${DECIMAL}|frac|\S`, "g");
const MIXED = new RegExp(String.raw`(?<![\d.,^/])(?<!\d )(\d+) (\d\d?|[1-9]\d+) ?/ ?(${WHOLE})`, "g");
const PAIR = String.raw` ?\( ?(\d+) ?(?:[,;]|\) ?\() ?(\d+) ?\)`;

/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/[−–]/g, "-"],
  [/[⁄∕÷]|\\div/g, "/"],
  [/\*\*/g, "^"],
  [/[×·⋅∗]|\\times|\\cdot|(?<![a-z])x(?![a-z])/g, "*"],
  [/[≈≃~]|\\approx/g, "="],
  [/\\(?:text[a-z]*|math[a-z]+)\{([^{}]*)\}/g, " $1"],
  [/\{,\}/g, ","],
  [/\\[ ,;:!()[\]]|\$|\\(?:left|right|boxed|displaystyle)/g, " "],
  [/\\[dt]?(?=frac|binom)|\\(?=%|choose)/g, ""],
  [/[{[]/g, "("],
  [/[}\]]/g, ")"],
  [/ +/g, " "],
  [/(?:(?<![a-z])(?:outs?|points?|pts?|cards?|ways?|hands?|games?|squares?|deals?))?\.? ?$|about/g, ""],
  [/per ?cent/g, "%"],
  [/ᴇ/g, "e"],
  [
    new RegExp(String.raw`(?<![a-z])(?:math\.)?(?:c|ncr|comb|combin|choose|binom|binomial)${PAIR}`, "g"),
    "($1c$2)",
  ],
  [new RegExp(String.raw`(?<![a-z])(?:math\.)?(?:p|npr|perm|permut)${PAIR}`, "g"), "($1p$2)"],
  [/choose|ncr/g, "c"],
  [/npr/g, "p"],
];
/** @type {[RegExp, string][]} */
const WHOLE_SPELLINGS = [
  [/^([+-]?[\d, ]+)(?:in|out of|of)([\d., ]+%?)$/, "$1/$2"],
  [/^([+-]?[\d., ]+\/[\d., ]+)%$/, "($1)%"],
  [/^([+-]?[\d., ]*\d) ?\* ?10 ?\^ ?(?:\( ?([+-]?\d\d?) ?\)|([+-]?\d\d?))$/, "$1e$2$3"],
];

/** @param {string} text @param {[RegExp, string][]} spellings */
const respelt = (text, spellings) =>
  spellings.reduce((sofar, [pattern, plain]) => sofar.replace(pattern, plain), text);

/** @param {string} typed */
export function sides(typed) {
  const text = typed
    .replace(/(?=[¼-¾⅐-⅞])/g, " ")
    .replace(/[⁺⁻]?[²³¹⁰⁴-⁹]+(?![CP²³¹⁰⁴-⁹])/g, "^($&)")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^["'`‘’“”]+|["'`‘’“”]+$/g, "");
  return respelt(text, SPELLINGS)
    .split("=")
    .map((side) => respelt(side.trim(), WHOLE_SPELLINGS));
}

/** @param {string} side */
export function workings(side) {
  /** @type {{ratio: Ratio, tokens: Token[]}[]} */
  const found = [];
  for (const text of [side, side.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."))]) {
    for (const spelling of [text, text.replace(MIXED, "($1+$2/$3)")]) {
      try {
        const tokens = [...spelling.matchAll(TOKEN)].map(token);
        const ratio = workOut([...tokens, ""]);
        if (!found.some((one) => `${one.ratio}` === `${ratio}`)) found.push({ ratio, tokens });
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
      }
    }
  }
  return found;
}

/** @param {RegExpMatchArray} match @returns {Token} */
function token([text, n, kind, k, whole = "", spaced = "", exponent = "0"]) {
  if (kind) {
    const ways = falling(BigInt(n), BigInt(k));
    return { ratio: over(ways, kind === "c" && ways ? falling(BigInt(k), BigInt(k)) : 1n), isWhole: true };
  }
  const digits = (whole + spaced).replace(/\D/g, "");
  if (!digits) return text;
  const power = Number(exponent) - spaced.replaceAll(" ", "").length;
  return {
    ratio: times([BigInt(digits), 1n], raised([10n, 1n], BigInt(power))),
    unit: Number(`1e${power}`),
    figures: digits.replace(/^0+/, "").length,
    isWhole: !spaced && !Number(exponent),
  };
}

/** @param {unknown} condition */
function need(condition) {
  if (!condition) throw new RangeError();
}

/** @param {bigint} n */
const size = (n) => (n < 0n ? -n : n);
/** @param {bigint[]} parts */
const bits = (parts) => BigInt(Math.max(...parts.map((n) => size(n).toString(2).length)));

/** @param {bigint} n @param {bigint} d @returns {Ratio} */
function over(n, d) {
  need(d);
  let [common, rest] = [size(n), size(d)];
  while (rest) [common, rest] = [rest, common % rest];
  return d < 0n ? [-n / common, -d / common] : [n / common, d / common];
}
/** @param {Ratio} one @param {Ratio} other */
const times = ([a, b], [c, d]) => over(a * c, b * d);
/** @param {Ratio} one @param {Ratio} other */
const divided = ([a, b], [c, d]) => over(a * d, b * c);
/** @param {Ratio} ratio @param {bigint} power @returns {Ratio} */
const raised = ([n, d], power) => (power < 0n ? raised(over(d, n), -power) : [n ** power, d ** power]);

/** @param {bigint} n @param {bigint} k */
function falling(n, k) {
  need(k >= 0n && bits([n]) * k <= MAX_BITS);
  let product = 1n;
  for (let taken = 0n; taken < k; taken++) product *= n - taken;
  return product;
}

/** @param {Token[]} tokens The last is empty. */
function workOut(tokens) {
  let at = 0;
  /** @param {...Token} wanted */
  const take = (...wanted) => wanted.includes(tokens[at]) && tokens[at++];
  /** @param {Token} one */
  const isWritten = (one) => typeof one !== "string" && "unit" in one;

  /** @returns {Ratio} */
  function sum() {
    let [n, d] = product();
    while (tokens[at] === "+" || tokens[at] === "-") {
      const [sign, [a, b]] = [take("+", "-") === "+" ? 1n : -1n, product()];
      [n, d] = over(n * b + sign * a * d, d * b);
    }
    return [n, d];
  }
  function product() {
    let [value, divides] = [power(), false];
    while (!["+", "-", ")", ""].some((end) => end === tokens[at])) {
      const isUnclear =
        divides || (isWritten(tokens[at - 1]) && (isWritten(tokens[at]) || tokens[at] === "frac"));
      const sign = take("*", "/");
      need(sign || !isUnclear);
      divides = sign === "/";
      value = (divides ? divided : times)(value, power());
    }
    return value;
  }
  /** @returns {Ratio} */
  function power() {
    const sign = take("+", "-");
    if (sign) return times(power(), [sign === "+" ? 1n : -1n, 1n]);
    let value = atom();
    if (take("!")) {
      need(value[1] === 1n);
      value = [falling(value[0], value[0]), 1n];
    }
    if (take("%")) value = times(value, [1n, 100n]);
    if (!take("^")) return value;
    const [n, d] = power();
    need(d === 1n && size(n) * bits(value) <= MAX_BITS);
    return raised(value, n);
  }
  /** @returns {Ratio} */
  function atom() {
    if (take("frac")) return divided(atom(), atom());
    if (take("(")) {
      const value = sum();
      need(take(")"));
      return value;
    }
    const next = tokens[at++];
    if (typeof next === "string") throw new RangeError();
    return next.ratio;
  }

  const value = sum();
  const [n, d] = [size(value[0]), value[1]];
  need(tokens[at] === "" && bits(value) <= MAX_BITS && (!n || (d < n * LARGEST && n < d * LARGEST)));
  return value;
}
