/** Why work on a repository cannot go on, as a card's reason and message. */
export class Obstacle extends Error {
  constructor(
    readonly reason: string,
    message: string,
    /** Whether it may pass by itself. */
    readonly isTransient = false,
  ) {
    super(message);
  }
}

/** An Obstacle, as the broker sends it. */
export interface Obstructed {
  obstacle: Pick<Obstacle, 'reason' | 'message' | 'isTransient'>;
}

/** Whether trying again later would meet the same obstacle. */
export const isLasting = (error: unknown): boolean => error instanceof Obstacle && !error.isTransient;

export function unlessObstructed<Answer extends object>(answer: Answer | Obstructed): Answer {
  if (!('obstacle' in answer)) return answer;
  const { reason, message, isTransient } = answer.obstacle;
  throw new Obstacle(reason, message, isTransient);
}

/** One obstacle for those of several repositories. Where their reasons disagree, the message gives each. */
export function combined(obstacles: Obstructed['obstacle'][]): Obstacle {
  const [reason = '', other] = new Set(obstacles.map((each) => each.reason));
  const message = obstacles.map((each) => each.message).join('; ');
  return new Obstacle(
    other ? 'REPO_UNREACHABLE' : reason,
    message,
    obstacles.every((each) => each.isTransient),
  );
}
