import type { Context } from 'hono';
import { Obstacle, type Obstructed } from '../../agents/repository/obstacle.ts';
import { InvalidInput } from '../../crds/errors.ts';
import type { BrokerEnv } from '../broker/caller.ts';
import { ForgeError } from '../github/errors.ts';

export const PAUSED = {
  reason: 'WritesPaused',
  message: 'The PlatformAgent is paused, so nothing is written to GitHub.',
};

/** A failure that a card or a condition should name. Any other is thrown on. */
export function obstacleOf(error: unknown): Obstructed['obstacle'] {
  if (error instanceof ForgeError)
    return { reason: error.code, message: error.message, isTransient: error.isTransient };
  if (error instanceof Obstacle)
    return { reason: error.reason, message: error.message, isTransient: error.isTransient };
  if (error instanceof InvalidInput) return { reason: 'InvalidRequest', message: error.message, isTransient: false };
  throw error;
}

/** A route that answers with an obstacle where it meets one, for the worker to end its card with. */
export const namingObstacles = (handle: (c: Context<BrokerEnv>) => Promise<Response>) => (c: Context<BrokerEnv>) =>
  handle(c).catch((error: unknown) => {
    const obstacle = obstacleOf(error);
    c.var.caller.log.warn({ path: c.req.path, ...obstacle }, 'obstacle');
    return c.json({ obstacle });
  });
