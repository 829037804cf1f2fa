import type { Static } from '@sinclair/typebox';
import { grantSchema } from '../card/spec.ts';
import { flag, httpUrl, integer, list, optional, record, secretRef, text } from '../schema/fields.ts';

export const MESSAGES_PER_MINUTE = 10;

const EMAIL = "[A-Za-z0-9._%+'-]+@[A-Za-z0-9.-]+";

export const channel = (description: string) =>
  text(
    `${description} A Slack channel's ID, such as C0123ABCD, or a Google Chat space, such as spaces/AAAA1234.`,
    128,
    {
      pattern: '^([CGD][A-Z0-9]+|spaces/[A-Za-z0-9_-]+)$',
    },
  );

const user = text("A Slack member's ID, such as U0123ABCD, or a Google account's address.", 254, {
  pattern: `^([UW][A-Z0-9]+|${EMAIL})$`,
});
const group = text("A Slack user group's ID, such as S0123ABCD, or a Google Group's address.", 254, {
  pattern: `^(S[A-Z0-9]+|${EMAIL})$`,
});

const accessSchema = record('Some people, and what their cards may reach.', {
  users: optional(list('The people.', user, 500)),
  groups: optional(list('Groups whose members count too.', group, 20)),
  ...grantSchema.properties,
  approve: optional(flag('Whether they may approve or deny a live operation. Default false.')),
});

const slackSchema = record('A Slack app in Socket Mode.', {
  botTokenRef: secretRef('Its bot token, which starts with xoxb-.'),
  appTokenRef: secretRef('Its app-level token, which starts with xapp- and has the scope connections:write.'),
  apiUrl: optional(httpUrl('The Web API, as for GovSlack. Default https://slack.com/api/.')),
});

const googleChatSchema = record(
  "A Google Chat app that is reached through Pub/Sub, with the manager's Google identity.",
  {
    subscription: text('The pull subscription, as projects/PROJECT/subscriptions/NAME.', 400, {
      pattern: '^projects/[^/\\s]+/subscriptions/[^/\\s]+$',
    }),
  },
);

export const chatSchema = record('Where people ask, and who may.', {
  slack: optional(slackSchema),
  googleChat: optional(googleChatSchema),
  access: optional(list('Who is served. An empty list admits no one.', accessSchema, 100)),
  contact: optional(text('Whom a refused person is told to ask, such as "the platform team in #platform".', 200)),
  messagesPerMinute: optional(integer(`How many one person may send. Default ${MESSAGES_PER_MINUTE}.`, 1, 10_000)),
  reportChannel: optional(channel('Where scheduled reports are posted. Default: nowhere.')),
});

export type Access = Static<typeof accessSchema>;
