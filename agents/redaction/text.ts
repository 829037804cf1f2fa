import { CREDENTIAL_WORD, holdsCredential } from './names.ts';

export const REDACTED = '[REDACTED]';

// Each repeat is bounded, or follows a fixed prefix and cannot fail, so hostile text costs linear time.

const WHOLE_MATCH = new RegExp(
  [
    String.raw`-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----[^-]*(?:-(?!----END)[^-]*)*(?:-----END [A-Z ]{0,40}-----)?`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|ya29\.|[sr]k_(?:live|test)_|hv[sb]\.|dop_v1_)[\w.-]{10,}`,
    String.raw`\b(?:sk-|hf_|npm_|AIza|GOCSPX-|SG\.|LS0tLS1CRUdJTi)[\w.+/-]{24,}={0,2}`,
    String.raw`\beyJ[\w-]{16,}(?:\.[\w-]+){0,4}={0,2}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
    String.raw`(?<=hooks\.slack\.com/)[\w/]{16,}`,
  ].join('|'),
  'g',
);

/** The first group is kept; the rest of the match is the credential. */
const AFTER_A_LEAD = [
  /(:\/\/[^\s:/@]{0,128}:)(?!\d{1,5}\/)[^\s"]{1,256}(?=@[\w[])/g,
  /((?:^|[\s="'])[\w.-]{1,64}:)[^\s"]{1,128}(?=@(?:tcp|unix)\()/g,
  /(\b(?:Bearer|Basic) {1,4})(?![a-z]{1,15}\b(?![-.=+/]\w))[\w.~+/=-]{8,}/gi,
  /(\bauthorization["']?[:=] {0,4}["']?(?:token|apikey|digest|splunk) )\S+/gi,
  /(\b(?:identified by|(?:with|using) password) {1,4}["'])[^"'\n]+/gi,
  /(\b(?:password|passphrase|api[ _-]?key|token) (?:is )?["']?)(?=[^\s"']{0,64}\d)(?=[^\s"']{0,64}[a-z])[^\s"',;()]{8,}/gi,
  /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,64}:)[^\s"']+/g,
  /(\b(?:mysql\w{0,8} [^\n]{0,200}?-p|redis-cli [^\n]{0,200}?-a ))[^\s$][^\s]*/g,
  /([?&](?:sig|key)=)[^\s&"']{12,}/g,
];

const ASSIGNMENT = new RegExp(
  String.raw`([\w.-]{0,48}(?:${CREDENTIAL_WORD}|_key)[\w.-]{0,32})(\\?["']?(?: {0,4}(?:=>|[:=]) {0,4}| ))`,
  'gi',
);
const VALUE = /\\"[^\n\\]*|"[^"\\\n]*(?:\\.[^"\\\n]*)*|'[^'\n]*|[^\s"'&]+/y;
const MENTIONS_CREDENTIAL = new RegExp(`${CREDENTIAL_WORD}|_key`, 'i');

/** Switches, placeholders and references to a variable say nothing secret, and are often the fault. */
const HARMLESS =
  /^(?:true|false|yes|no|on|off|none|null|nil|undefined|<[a-z ]+>|\*+|\$\(?\{?[A-Za-z_]\w*\}?\)?|[[{|>-])?[,;)]?$/i;
const COMPLAINT =
  /^(?:required|missing|invalid|expired|empty|unset|unauthorized|forbidden|denied|failed|timeout|EOF)\W?$/i;
const PROSE = /^[A-Za-z][a-z]{0,14}(?::| [A-Za-z"/])/;
const SCHEME = /^(?:Bearer|Basic|Token)\b/i;

export const isHarmless = (value: string): boolean => value.startsWith(REDACTED) || HARMLESS.test(value);

function isCredential(name: string, joint: string, value: string, ahead: string): boolean {
  if (!holdsCredential(name) || isHarmless(value) || SCHEME.test(value)) return false;
  if (joint.trim().replaceAll(/\\?["']/g, '') === '') return name.startsWith('--') && !value.startsWith('-');
  // An image's tag or a host's port, as in auth:1.4 or token-svc:8080.
  if (joint === ':') return /passw|pwd/i.test(name);
  // "cannot refresh token: connection refused" is an error, not an assignment.
  return !(joint.endsWith(': ') && (PROSE.test(ahead) || COMPLAINT.test(value)));
}

/** Is told each credential that is taken out, and the name that it was assigned to. */
type Witness = (credential: string, name?: string) => void;

function valueAt(text: string, start: number): { quote: string; value: string } {
  VALUE.lastIndex = start;
  const written = VALUE.exec(text)?.[0] ?? '';
  const quote = /^\\?["']/.exec(written)?.[0] ?? '';
  return { quote, value: written.slice(quote.length) };
}

function redactAssignments(text: string, witness?: Witness): string {
  let redacted = '';
  let copied = 0;
  ASSIGNMENT.lastIndex = 0;
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const [, name = '', joint = ''] = match;
    const start = ASSIGNMENT.lastIndex;
    if (!holdsCredential(name)) continue;
    // Judged by its start alone, as a value that stays is searched again for names.
    const ahead = text.slice(start, start + 128);
    if (!isCredential(name, joint, valueAt(ahead, 0).value, ahead)) continue;
    const { quote, value } = valueAt(text, start);
    witness?.(value, name);
    redacted += text.slice(copied, start) + quote + REDACTED;
    copied = start + quote.length + value.length;
    ASSIGNMENT.lastIndex = copied;
  }
  return redacted + text.slice(copied);
}

/** Replaces what looks like a credential, and leaves the words around it. */
export function redactText(text: string, witness?: Witness): string {
  if (text.length < 6) return text;
  const redactAfter = (match: string, lead: string) => {
    witness?.(match.slice(lead.length));
    return lead + REDACTED;
  };
  const redactLine = (line: string) => (MENTIONS_CREDENTIAL.test(line) ? redactAssignments(line, witness) : line);
  let redacted = text.replaceAll(WHOLE_MATCH, REDACTED);
  for (const pattern of AFTER_A_LEAD) redacted = redacted.replaceAll(pattern, redactAfter);
  return MENTIONS_CREDENTIAL.test(redacted) ? redacted.split('\n').map(redactLine).join('\n') : redacted;
}
