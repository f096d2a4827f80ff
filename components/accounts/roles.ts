export const ROLES = {
  viewer: { label: "Viewer", description: "Sees documents, runs and results." },
  labeller: { label: "Labeller", description: "Sees everything, and adds, labels and reviews documents." },
  analyst: { label: "Analyst", description: "Labels, edits the schema and configs, and starts runs." },
  admin: { label: "Admin", description: "Does everything, approves configs, and manages members and API keys." },
};

export type Role = keyof typeof ROLES;
