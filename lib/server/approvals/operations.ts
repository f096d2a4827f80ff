import { approveConfig, getApprovalChecks } from "./approve-config";
import { listApprovals } from "./list-approvals";
import { rollBack } from "./roll-back";

export const approvalOperations = { getApprovalChecks, approveConfig, rollBack, listApprovals };
