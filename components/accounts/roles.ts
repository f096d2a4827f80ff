export const ROLES = {
  viewer: { label: "Viewer", description: "Sees documents, runs and results." },
  labeller: { label: "Labeller", description: "Adds, labels and reviews documents, but cannot change the fields." },
  analyst: { label: "Analyst", description: "Labels, edits the fields and configs, and starts runs." },
  admin: { label: "Admin", description: "Does everything, approves configs, and manages members and API keys." },
};

export type Role = keyof typeof ROLES;
