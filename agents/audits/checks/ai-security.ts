import { listed } from '../../../crds/text.ts';
import { builtIn } from '../../cluster/resources.ts';
import { namesOf } from '../../diagnosis/words.ts';
import { holdsCredential } from '../../redaction/names.ts';
import { isHarmless, REDACTED } from '../../redaction/text.ts';
import { commandLine, type Container } from '../../snapshot/workloads.ts';
import { onWorkloads } from '../check.ts';
import { isOpenToTheWorld } from '../exposure.ts';
import { servicesOf } from '../relations.ts';
import { inContainers, type Workload } from '../workloads.ts';
import { floatingImages, FLOATING } from './security/pods.ts';

const MODEL_SERVER =
  /vllm|sglang|text-(?:generation|embeddings)-inference|tritonserver|ollama|llama[.-]?cpp|torchserve|tensorflow\/serving|kserve\/|\/nim\/|ray-(?:llm|ml)|jetstream-maxtext|localai|lmdeploy|litellm|huggingface/i;
const ACCELERATOR = /\/(?:gpu|tpu|neuron|gaudi)|^nvidia\.com\/mig-/;

const runsAModel = (container: Container): boolean =>
  MODEL_SERVER.test(container.image ?? '') ||
  Object.keys({ ...container.resources?.requests, ...container.resources?.limits }).some((name) =>
    ACCELERATOR.test(name),
  ) ||
  /--model(?:[-_](?:id|path))?[ =]|\bvllm serve\b|trust[-_]remote[-_]code/.test(commandLine(container));

const servesModels = ({ containers }: Workload): boolean => containers.some(runsAModel);

const onModels: typeof onWorkloads = (check) =>
  onWorkloads({ ...check, test: (workload, cluster) => servesModels(workload) && check.test(workload, cluster) });

const publicEndpoint = onModels({
  id: 'PublicInferenceEndpoint',
  severity: 'critical',
  finds: 'A model server behind a load balancer that is open to the world',
  rationale: 'Model servers check no caller by default. Strangers use your accelerators, and can copy the model.',
  advice: 'Make the load balancer internal, or put a gateway that authenticates in front.',
  needs: [builtIn.services],
  test(workload, cluster) {
    const open = servicesOf(cluster, workload).filter(isOpenToTheWorld);
    return open.length > 0 && `Any address can reach it through Service ${listed(namesOf(open))}.`;
  },
});

const trustsRemoteCode = (container: Container) =>
  /--trust[-_]remote[-_]code(?![ =](?:false|0)\b)|trust_remote_code=true/i.test(commandLine(container)) ||
  container.env?.some(
    ({ name, value = '' }) => name.endsWith('TRUST_REMOTE_CODE') && /^(?:1|true|yes|on)$/i.test(value),
  );

const remoteCode = onModels({
  id: 'RemoteCodeTrusted',
  severity: 'critical',
  finds: "A model server told to run the code in a model's repository",
  rationale: "Whoever can push to that repository runs code with the pod's credentials.",
  advice: 'Remove the option, or serve a reviewed copy of the repository at a fixed revision.',
  test: ({ containers }) => inContainers(containers, 'trust-remote-code is on', trustsRemoteCode),
});

const writableWeights = onModels({
  id: 'WritableWeights',
  severity: 'warning',
  finds: 'A model server that mounts a claim, a CSI volume or an NFS share for writing',
  rationale: 'One compromised replica can replace the weights that all the others load.',
  advice: 'Mount the weights read-only, and download them in an init container or a Job.',
  test({ staysUp, spec }) {
    const writable = (spec.volumes ?? []).filter((volume) => {
      const source = volume.persistentVolumeClaim ?? volume.csi ?? volume.nfs;
      return source && !source.readOnly;
    });
    const paths = spec.containers
      .filter(runsAModel)
      .flatMap(({ volumeMounts = [] }) => volumeMounts)
      .filter((mount) => !mount.readOnly && writable.some(({ name }) => name === mount.name))
      .map(({ mountPath }) => mountPath);
    return staysUp && paths.length > 0 && `Its model server can write to the shared volume at ${listed(paths)}.`;
  },
});

const HUB_MODEL =
  /(?:--model(?:[-_](?:id|path))?[ =]|\bserve |\b(?:HF_)?MODEL_ID=)["']?(\w[\w.-]{0,95}\/[\w.-]{1,96})(?![\w./-])/;
const PINNED = /(?:--(?:model[-_])?revision[ =]|REVISION=)(?!["']?(?:main|master)\b)/;
const PLAIN_DOWNLOAD = /\b(?:http|ftp):\/\/\S{1,300}\.(?:safetensors|gguf|bin|pt|pth|onnx|ckpt|pkl)\b/;

function unpinnedSource(container: Container): string[] {
  const settings = [commandLine(container), ...(container.env ?? []).map(({ name, value }) => `${name}=${value}`)].join(
    ' ',
  );
  const [, model] = HUB_MODEL.exec(settings) ?? [];
  if (PLAIN_DOWNLOAD.test(settings)) return [`Container ${container.name} downloads weights without TLS.`];
  return model && !PINNED.test(settings) ? [`Container ${container.name} loads ${model} at no fixed revision.`] : [];
}

const unpinnedModel = onModels({
  id: 'UnpinnedModelSource',
  severity: 'warning',
  finds: 'A model loaded from a hub with no revision, or downloaded without TLS',
  rationale: 'Each restart may load other weights than those that were tested.',
  advice: 'Pass --revision with a commit hash, and download over HTTPS.',
  test: ({ containers }) => containers.flatMap(unpinnedSource).join(' '),
});

const plaintextCredential = onModels({
  id: 'PlaintextModelCredential',
  severity: 'critical',
  finds: "A credential written out in a model server's environment",
  rationale: 'Everyone who can read the workload, or its Git history, has the key.',
  advice: 'Revoke it, and give the new one through valueFrom.secretKeyRef.',
  test({ containers }) {
    // The broker has put a marker in place of the value by now. The CLI sees the value itself.
    const isLiteral = (value: string) => value.includes(REDACTED) || !isHarmless(value);
    const written = containers
      .flatMap(({ env = [] }) => env)
      .filter(({ name, value = '' }) => holdsCredential(name) && isLiteral(value));
    return written.length > 0 && `The value of ${listed(written.map(({ name }) => name))} is written out in its spec.`;
  },
});

const floatingImage = onModels({
  ...FLOATING,
  id: 'FloatingModelImage',
  finds: 'A model server whose image has no tag, or one that moves',
  rationale: 'These images change daily, and run with your weights, your keys and your accelerators.',
  test: floatingImages,
});

export const AI_SECURITY_CHECKS = [
  publicEndpoint,
  remoteCode,
  writableWeights,
  unpinnedModel,
  plaintextCredential,
  floatingImage,
];
