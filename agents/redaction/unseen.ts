import { REDACTED } from './text.ts';

/** Mixed case and two digits or more, as generated keys have and the names in code seldom do. */
const looksGenerated = (word: string): boolean => /[a-z]/.test(word) && /[A-Z]/.test(word) && /\d\D*\d/.test(word);

/** Digits strewn among letters. Kubernetes' own suffixes have no vowel, 0, 1 or 3, and an id is hexadecimal. */
const looksScrambled = (part: string): boolean =>
  /[a-z]\d{1,3}[a-z]{1,8}\d{1,3}[a-z]/.test(part) && /[g-z]/.test(part) && /[aeiou013]/.test(part);

const isKey = (word: string): boolean => looksGenerated(word) || word.split(/[_-]/).some(looksScrambled);

/** Not a digest, a tag or part of a path. */
const HEX_KEY = /(?<![\w:/@.-])[\da-f]{32,128}\b/g;

function withoutValuesOf(text: string, variables: string[]): string {
  const names = variables.filter((name) => /^\w{1,128}$/.test(name)).join('|');
  if (!names) return text;
  return text
    .replaceAll(new RegExp(String.raw`\b((?:${names})(?:=|": ?)")[^"\n]+`, 'g'), `$1${REDACTED}`)
    .replaceAll(new RegExp(String.raw`\b((?:${names})=)(?!")[^\s,;]+`, 'g'), `$1${REDACTED}`);
}

/** A Secret's values are never read, so a log is cleared of what follows their variables' names, or looks like a key. */
export const withoutUnseen = (text: string, variables: string[]): string =>
  withoutValuesOf(text, variables)
    .replaceAll(HEX_KEY, REDACTED)
    .replaceAll(/[\w+!#$%-]{10,200}/g, (word) => (isKey(word) ? REDACTED : word));
