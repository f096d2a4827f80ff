import { createProject } from "./create-project";
import { deleteProject } from "./delete-project";
import { getProject } from "./get-project";
import { listProjects } from "./list-projects";
import { previewSchema } from "./preview-schema";
import { proposeFields } from "./propose-fields";
import { saveSchema } from "./save-schema";
import { updateProject } from "./update-project";

export const projectOperations = {
  createProject,
  deleteProject,
  getProject,
  listProjects,
  previewSchema,
  proposeFields,
  saveSchema,
  updateProject,
};
