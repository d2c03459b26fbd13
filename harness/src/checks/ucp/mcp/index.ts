import type { Check } from '../../../core/check/check.ts';
import {
  mcpErrorCode,
  mcpErrorStatus,
  mcpJsonRpc,
  mcpOutcomeIsResult,
  mcpStructuredContent,
  mcpTextCopy,
} from './answers.ts';
import { mcpMalformedRefused } from './malformed.ts';
import { mcpIdBesidePayload, mcpKeySent, mcpToolsCall } from './requests.ts';
import { mcpOutputDeclared, mcpToolsOffered } from './tools.ts';

export const MCP_CHECKS: readonly Check[] = [
  mcpToolsCall,
  mcpKeySent,
  mcpIdBesidePayload,
  mcpJsonRpc,
  mcpStructuredContent,
  mcpTextCopy,
  mcpOutcomeIsResult,
  mcpErrorCode,
  mcpErrorStatus,
  mcpMalformedRefused,
  mcpToolsOffered,
  mcpOutputDeclared,
];
