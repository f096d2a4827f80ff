/** The first config is the one that the others are held against. */
export function compareUrl(projectId: string, configIds: string[], snapshotId?: string): string {
  return `/projects/${projectId}/compare?configs=${configIds.join(",")}${snapshotId ? `&snapshot=${snapshotId}` : ""}`;
}
