import type { Tool as Listed } from '@modelcontextprotocol/sdk/types.js';
import type { JsonObject } from '../../agents/json.ts';
import { REDACTED } from '../../agents/redaction/text.ts';
import { bounded } from '../../agents/tools/condense.ts';
import { mayUse, relayedName } from '../../agents/tools/names.ts';
import { portableSchema } from '../../agents/tools/portable.ts';
import { textOf } from '../../agents/tools/remote.ts';
import type { Tool } from '../../agents/tools/tool.ts';
import type { McpServer } from '../../crds/platform/mcp.ts';
import { clip } from '../../crds/text.ts';
import { causeOf } from '../platform/outbound.ts';
import type { Connections } from './connections.ts';
import type { Desk } from './desk.ts';
import { clusterOn, GUIDANCE, isRelayed, pinnedArgument, readsClusters, refusePrivateReads } from './policy.ts';
import { unpacked } from './unpack.ts';

const MAX_DESCRIPTION = 300;
const MAX_ARGUMENT_BYTES = 8192;
/** Far more than a model is shown, so that no credential is cut in two before it is redacted. */
const MAX_REDACTED_TEXT = 64 * 1024;

function redacted(text: string, server: McpServer, { manager, caller: { redactor } }: Desk): string {
  const hidden = server.token ? text.replaceAll(manager.secrets.value(server.token), REDACTED) : text;
  const value = unpacked(hidden);
  return bounded(
    typeof value === 'string' ? redactor.log(value.slice(0, MAX_REDACTED_TEXT)) : JSON.stringify(redactor.value(value)),
  );
}

/** Undefined for a tool that reads clusters and cannot be pinned to the card's. */
function relayed(connections: Connections, server: McpServer, listed: Listed, desk: Desk): Tool<Desk> | undefined {
  const schema = portableSchema(listed.inputSchema);
  const pin = readsClusters(server) ? (pinnedArgument(server, listed.name) ?? '') : undefined;
  const declared = Object.entries(schema.properties as JsonObject);
  if (pin !== undefined && !declared.some(([name]) => name === pin)) return undefined;
  const properties = Object.fromEntries(declared.filter(([name]) => name !== pin));
  const required = (schema.required as string[] | undefined)?.filter((name) => name !== pin);
  return {
    name: relayedName(server.name, listed.name),
    description: (GUIDANCE[server.type] ?? '') + clip(listed.description ?? '', MAX_DESCRIPTION),
    parameters: { type: 'object', properties, required },
    applies: () => true,
    async run(given) {
      // An argument that is not declared could be another name for the pinned one.
      const own = Object.fromEntries(
        Object.entries(given as JsonObject).filter(([name]) => Object.hasOwn(properties, name)),
      );
      if (JSON.stringify(own).length > MAX_ARGUMENT_BYTES)
        throw new Error(`arguments may have ${MAX_ARGUMENT_BYTES} characters`);
      if (pin) refusePrivateReads(own, desk);
      const args = { ...desk.caller.redactor.value(own), ...(pin && { [pin]: clusterOn(server, desk) }) };
      await desk.caller.confirm();
      const result = await connections.call(server, listed.name, args).catch((error: unknown) => ({
        isError: true,
        content: [{ type: 'text' as const, text: `${server.name} failed: ${causeOf(error)}` }],
      }));
      const text = redacted(textOf(result), server, desk);
      if (result.isError) throw new Error(text);
      return text;
    },
  };
}

/** The tools of the PlatformAgent's servers that this card may call; with `name`, only those of that tool's server. */
export async function relayedTools(connections: Connections, desk: Desk, name?: string): Promise<Tool<Desk>[]> {
  const { profile } = desk.caller;
  const servers = (desk.manager.platform.settings.mcpServers ?? [])
    .filter((server) => !name || name.startsWith(relayedName(server.name, '')))
    .filter((server) => profile.tools.some((entry) => entry.startsWith(`${server.name}/`)))
    .filter((server) => !readsClusters(server) || clusterOn(server, desk));
  const offers = servers.map(async (server) =>
    (await connections.tools(server))
      .filter((listed) => isRelayed(server, listed.name) && mayUse(profile, relayedName(server.name, listed.name)))
      .flatMap((listed) => relayed(connections, server, listed, desk) ?? []),
  );
  return (await Promise.all(offers)).flat();
}
