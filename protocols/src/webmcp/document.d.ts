interface Document {
  modelContext?: { registerTool(tool: object, options: { signal: AbortSignal }): Promise<void> };
}
