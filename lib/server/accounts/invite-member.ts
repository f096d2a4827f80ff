import { z } from "zod";
import { Role } from "@/lib/server/generated/enums";
import { operation } from "@/lib/server/operation";
import { createLink } from "./links";

export const inviteMember = operation({
  input: z.object({ projectId: z.string(), role: z.enum(Role) }),
  needs: "manage",
  audit: { kind: "access", action: "Made an invitation" },
  run: async (grant, { userId }) => ({ link: await createLink({ purpose: "invitation", ...grant }, userId) }),
});
