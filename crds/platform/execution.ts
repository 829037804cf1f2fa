import { choice, flag, integer, list, mapOf, objectName, optional, record, text } from '../schema/fields.ts';

export const SANDBOX_DEFAULTS = {
  runtimeClassName: 'gvisor',
  cpuRequest: '50m',
  memoryRequest: '96Mi',
  memoryLimit: '1Gi',
};

export const TUNING_DEFAULTS = {
  slots: 6,
  warmWorkers: 2,
  timeoutSeconds: 600,
  childTimeoutSeconds: 1800,
  retentionHours: 7 * 24,
  fixRetentionHours: 30 * 24,
};

const quantity = (description: string) => text(description, 32, { pattern: '^[0-9]+(\\.[0-9]+)?(m|[kMG]|[KMG]i)?$' });

const toleration = record('A toleration, as on a pod.', {
  key: optional(text("The taint's key.", 317)),
  operator: optional(choice('How the value is compared.', ['Equal', 'Exists'])),
  value: optional(text("The taint's value.", 63)),
  effect: optional(choice("The taint's effect.", ['NoSchedule', 'PreferNoSchedule', 'NoExecute'])),
});

export const sandboxSchema = record('The pods that run cards.', {
  runtimeClassName: optional(objectName(`Their RuntimeClass. Default ${SANDBOX_DEFAULTS.runtimeClassName}.`)),
  disabled: optional(flag("Runs them on the node's default runtime, with no sandbox. Default false.")),
  cpuRequest: optional(quantity(`Default ${SANDBOX_DEFAULTS.cpuRequest}.`)),
  memoryRequest: optional(quantity(`Default ${SANDBOX_DEFAULTS.memoryRequest}.`)),
  memoryLimit: optional(quantity(`Default ${SANDBOX_DEFAULTS.memoryLimit}.`)),
  nodeSelector: optional(
    mapOf("Labels that their nodes must have, besides the RuntimeClass's.", text('A value.', 63), 20),
  ),
  tolerations: optional(list("Taints that they tolerate, besides the RuntimeClass's.", toleration, 20)),
});

const tunable = (name: keyof typeof TUNING_DEFAULTS, description: string, minimum: number, maximum: number) =>
  optional(integer(`${description} Default ${TUNING_DEFAULTS[name]}.`, minimum, maximum));

export const tuningSchema = record('How much runs at once, and for how long.', {
  slots: tunable('slots', 'Cards that may run at once. One slot is kept for people.', 2, 500),
  warmWorkers: tunable('warmWorkers', 'Jobs kept started and waiting, so that a card need not wait for a pod.', 0, 100),
  timeoutSeconds: tunable('timeoutSeconds', 'How long one attempt may run.', 1, 86400),
  childTimeoutSeconds: tunable('childTimeoutSeconds', 'How long a child may take, from its first start.', 1, 86400),
  retentionHours: tunable('retentionHours', 'How long finished cards that Deckhand filed are kept.', 1, 8760),
  fixRetentionHours: tunable('fixRetentionHours', 'The same, for cards that offer a fix.', 1, 8760),
});
