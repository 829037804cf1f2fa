import { runAudits } from './audits/feature.ts';
import { serveBoard } from './broker/board-routes.ts';
import { serveClusterReads } from './broker/cluster-routes.ts';
import { measureCards } from './cards/metrics.ts';
import { reconcileCards } from './cards/reconciler.ts';
import { serveChatAndAlerts } from './chat/chat.ts';
import { reconcileClusterAgents } from './clusters/reconciler.ts';
import { discoverClusters } from './fleet/discovery.ts';
import { removeDuplicateAgents } from './fleet/duplicates.ts';
import { answerFleetRequests } from './fleet/requests/rule.ts';
import { offerGitOps } from './gitops/feature.ts';
import type { Feature } from './manager/manager.ts';
import { serveTools } from './mcp/feature.ts';
import { offerModels } from './model/feature.ts';
import { runOperations } from './operations/feature.ts';
import { reconcileProfiles } from './planning/reconciler.ts';
import { reconcilePlatform } from './platform/reconciler.ts';
import { reconcileCronCards } from './schedules/reconciler.ts';
import { traceCards } from './tracing/feature.ts';
import { sweepJobs } from './workers/sweeper.ts';

export const FEATURES: Feature[] = [
  // First, so that it wraps every route of the broker.
  traceCards,
  reconcilePlatform,
  reconcileClusterAgents,
  discoverClusters,
  removeDuplicateAgents,
  answerFleetRequests,
  reconcileProfiles,
  reconcileCards,
  reconcileCronCards,
  runAudits,
  sweepJobs,
  measureCards,
  runOperations,
  serveBoard,
  serveClusterReads,
  offerModels,
  serveTools,
  offerGitOps,
  serveChatAndAlerts,
];
