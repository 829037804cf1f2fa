/** Cuts text to at most `limit` UTF-16 units, marking the cut and never splitting a character. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export const oneLine = (text: string): string => text.replaceAll(/\s+/g, ' ').trim();

/** As a name or a label's value: in lower case, within the limit, and with a letter or digit at each end. */
export const slug = (text: string, limit = 63): string =>
  (text.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-').slice(0, limit).replace(/-$/, '');

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** Each item once, as in "a, b and 3 more", or else "none". */
export function listed(items: (string | number)[], most = 5): string {
  const all = [...new Set(items)];
  return all.slice(0, most).join(', ') + (all.length > most ? ` and ${all.length - most} more` : '') || 'none';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** As in "2027-01-02 14:05 UTC". */
export const shownTime = (time: string): string => `${time.slice(0, 16).replace('T', ' ')} UTC`;
