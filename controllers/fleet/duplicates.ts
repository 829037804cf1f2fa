import type { Manager } from '../manager/manager.ts';
import { rosterOf } from './open-roster.ts';

/** A cluster that a person gives an agent loses its discovered one, whose settings may let more out. */
export function removeDuplicateAgents(manager: Manager): void {
  const { clusterAgents, platform } = manager;
  const queue = manager.reconciler({
    name: 'duplicate-agents',
    keys: () => ['fleet'],
    async reconcile() {
      if (!platform.settings.paused) await rosterOf(manager, clusterAgents.all()).removeDuplicates();
    },
  });
  // Agents come in bursts, and one pass serves them all.
  const wake = () => queue.add('fleet', 200);
  clusterAgents.onChange(wake);
  platform.onSettingsChange(wake);
}
