/** A request says what it wants at its start; what follows is pasted output. The bound keeps patterns quick. */
const READ_LENGTH = 600;

const OPENING =
  /^(?:(?:hey|hi|hello|yo|yes|yep|yeah|sure|alright|morning|good morning|ugh|ok|okay|so|and|also|then|now|just|please|pls|plz|kindly|urgent|asap|quick question|thanks|@?deckhand|team|folks|go ahead and|let's|lets|time to|go ahead|go(?! back)|be so kind as to|(?:can|could|would|will) (?:you|u|someone|somebody)|(?:i|we)(?:'d like| would like| need| want| have)(?: you)? to|need to)[\s,:!.-]+){1,6}/;

const QUESTION =
  /^(?:why|what|when|where|which|who|how|is|are|was|were|do (?!an? )|does|did|should|shall|would|will|has|have|can|could)\b/;

/** Whole words only: "to 100" must not become "to 10". */
const opening = (text: string): string =>
  text.length > READ_LENGTH ? text.slice(0, text.lastIndexOf(' ', READ_LENGTH) + 1) : text;

/** In lower case and on one line, without the greeting or the "could you please". */
export const normalised = (body: string): string =>
  opening(body.trim()).toLowerCase().replaceAll('’', "'").replaceAll(/\s+/g, ' ').replace(OPENING, '');

/** Of normalised text: whether it asks about something, rather than for something. */
export const isQuestion = (text: string): boolean => QUESTION.test(text);

/** The request's sentences and clauses, each normalised. */
export const clausesOf = (body: string): string[] =>
  normalised(body)
    .split(/[.?!;,] | (?:and|then) /)
    .map(normalised);

const KEY_WORDS = (
  'stop status health healthy overview summary running restart scale rollback delete should recommend suggest review advice ' +
  'terraform kustomize crossplane defined manifest where which investigate diagnose password secret replicas deployment'
).split(' ');

/** A word with two neighbours swapped, or with a letter doubled or, if it is long enough to tell, left out. */
function slipsOf(word: string): string[] {
  return Array.from({ length: word.length - 1 }, (_, index) => {
    const [start, letter, rest] = [word.slice(0, index + 1), word.charAt(index + 1), word.slice(index + 2)];
    const dropped = word.length > 5 && rest ? [start + rest] : [];
    return [start + rest.slice(0, 1) + letter + rest.slice(1), start + letter + letter + rest, ...dropped];
  }).flat();
}

const SLIPS = new Map(KEY_WORDS.flatMap((word) => slipsOf(word).map((slip) => [slip, word] as const)));

/** Mends slips of the finger in the words that routing turns on. Not for names: "stats" would become "status". */
export const respelt = (text: string): string => text.replaceAll(/[\w-]+/g, (word) => SLIPS.get(word) ?? word);

/** Of normalised text: a name such as redis-ha or cost-exporter must not count as the words that it is made of. */
const withoutNames = (text: string): string =>
  text.replaceAll(
    /(?<![\w-])(?!-|(?:re|un|pre|anti|non|over|under|zero|low|root|run|trade|right|on|load|sync|app-of|roll|force|hard)-)\w+(?:-\w+)+(?![\w-]|\.(?:tf|ya?ml))/g,
    'x',
  );

/** What the word weights are kept for: the first word, each word, and each pair of neighbours. */
export function termsOf(text: string): string[] {
  const words = [
    '^',
    ...(text
      .replaceAll("'", '')
      .replaceAll(/\d+/g, '0')
      .match(/\w+|\?/g) ?? []),
  ];
  return [...new Set(words.flatMap((word, at) => (at === 0 ? [] : [word, `${words[at - 1]} ${word}`])))];
}

/** In "optimizer does not start", the first word is a name, whatever else it may mean. */
const AILING_SUBJECT =
  /^(?!wh|how\b)\w+(?= (?:does not|doesn't|will not|won't|keeps|never|crashes|is (?:down|stuck|crashing|failing|pending))\b)/;

/** A request as routing reads it. */
export const routingText = (body: string): string =>
  withoutNames(respelt(normalised(body))).replace(AILING_SUBJECT, 'x');
