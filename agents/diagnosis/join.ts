import type { Finding } from '../../crds/card/finding.ts';
import { SEVERITIES } from '../../crds/card/severity.ts';
import { refOf, type KubeObject } from '../../crds/kube.ts';
import { addTo, present } from '../collections.ts';
import { objectKey, refKey } from '../snapshot/objects.ts';
import type { Fault } from './cause.ts';

/** One fault, and the others that it explains, from the furthest to the nearest. */
export interface Incident {
  root: Fault;
  symptoms: Fault[];
  /** Those of the symptoms that met the same root themselves, and so may have fixes of their own. */
  peers: Fault[];
  severity: Finding['severity'];
}

type Examine = (object: KubeObject) => Promise<Fault[]>;

/** Each fault of the subjects, and of all that they blame, with the faults that could explain it. */
async function explore(subjects: KubeObject[], examine: Examine): Promise<Map<Fault, Fault[]>> {
  const explanations = new Map<Fault, Fault[]>();
  const visit = async (object: KubeObject): Promise<Fault[]> => {
    const faults = await examine(object);
    for (const fault of faults.filter((one) => !explanations.has(one))) {
      explanations.set(fault, []);
      explanations.set(fault, (await Promise.all(present(fault.because).map(visit))).flat());
    }
    return faults;
  };
  await Promise.all(subjects.map(visit));
  return explanations;
}

const identityOf = ({ sharedBy, root, subject, cause }: Fault): string =>
  sharedBy ?? (root ? refKey(root) : `${objectKey(subject)}/${cause}`);

interface Trace {
  root: Fault;
  distance: number;
}

/** Follows each fault to the one that nothing explains. In a circle, that is where the walk closes. */
function traceAll(faults: Fault[], explanations: Map<Fault, Fault[]>): Map<Fault, Trace | undefined> {
  const traces = new Map<Fault, Trace | undefined>();
  const unexplained: Fault[] = [];
  const trace = (fault: Fault): Trace | undefined => {
    if (traces.has(fault)) return traces.get(fault);
    traces.set(fault, undefined);
    const [deeper] = present((explanations.get(fault) ?? []).map(trace));
    const own = fault.standing === 'symptom' ? undefined : { root: fault, distance: 0 };
    if (!deeper && !own) unexplained.push(fault);
    traces.set(fault, deeper ? { root: deeper.root, distance: deeper.distance + 1 } : own);
    return traces.get(fault);
  };
  for (const fault of faults) {
    trace(fault);
    // A symptom that led only back into the circle may lead somewhere, now that the circle has a root.
    for (const symptom of unexplained.splice(0)) traces.delete(symptom);
  }
  return traces;
}

function incidentOf(members: [Fault, Trace][]): Incident[] {
  const roots = members.filter(([, { distance }]) => distance === 0).map(([fault]) => fault);
  const root = roots.find(({ fixes }) => present(fixes).length > 0) ?? roots[0];
  if (!root || members.every(([fault]) => fault.standing)) return [];
  const seen = new Set([objectKey(root.subject), refKey(root.root ?? refOf(root.subject))]);
  const symptoms = members
    .sort(([, a], [, b]) => b.distance - a.distance)
    .map(([fault]) => fault)
    .filter(({ subject }) => !seen.has(objectKey(subject)) && seen.add(objectKey(subject)));
  const severity = SEVERITIES.find((level) => members.some(([fault]) => (fault.severity ?? 'warning') === level));
  const direct = new Set(roots);
  return [{ root, symptoms, peers: symptoms.filter((fault) => direct.has(fault)), severity: severity ?? 'warning' }];
}

/** One fault is one incident, at its root. */
export async function incidentsOf(subjects: KubeObject[], examine: Examine): Promise<Incident[]> {
  const explanations = await explore(subjects, examine);
  // Reads finish in any order, and the answer must not depend on it.
  const order = ({ subject, cause }: Fault) => `${objectKey(subject)}/${cause}`;
  const faults = [...explanations.keys()].sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const isSymptom = ({ standing }: Fault) => standing === 'symptom';
  const traces = traceAll([...faults.filter((fault) => !isSymptom(fault)), ...faults.filter(isSymptom)], explanations);
  const groups = new Map<string, [Fault, Trace][]>();
  for (const fault of faults) {
    const trace = traces.get(fault);
    if (trace) addTo(groups, identityOf(trace.root), [fault, trace]);
  }
  return [...groups.values()].flatMap(incidentOf);
}
