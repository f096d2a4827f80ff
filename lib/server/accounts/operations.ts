import { changeMember } from "./change-member";
import { inviteMember } from "./invite-member";
import { listMembers } from "./list-members";
import { createPasswordLink, deactivateAccount, listPeople, setAdmin, turnOffCodes } from "./people";
import { withdrawInvitation } from "./withdraw-invitation";

export const accountOperations = {
  listMembers,
  inviteMember,
  withdrawInvitation,
  changeMember,
  listPeople,
  setAdmin,
  createPasswordLink,
  deactivateAccount,
  turnOffCodes,
};
