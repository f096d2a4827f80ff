-- DropIndex
DROP INDEX "Charge_projectId_idx";

-- AlterTable
ALTER TABLE "Link" ADD COLUMN     "makerId" TEXT;

-- AlterTable
ALTER TABLE "ApiKey" ADD COLUMN     "makerId" TEXT;

-- AlterTable
ALTER TABLE "EvaluationRequest" ADD COLUMN     "askedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- CreateTable
CREATE TABLE "ModelAccess" (
    "projectId" TEXT NOT NULL,
    "allEndpoints" BOOLEAN NOT NULL,
    "endpoints" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "monthlyCap" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "ModelAccess_pkey" PRIMARY KEY ("projectId")
);

-- CreateIndex
CREATE INDEX "Charge_projectId_createdAt_idx" ON "Charge"("projectId", "createdAt");

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_makerId_fkey" FOREIGN KEY ("makerId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelAccess" ADD CONSTRAINT "ModelAccess_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_makerId_fkey" FOREIGN KEY ("makerId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Projects that have called a model, that an admin of the installation belongs to, or that have no members, as those
-- of the command line, keep every endpoint. The cap is $100, or twice the project's dearest month if that is more.
INSERT INTO "ModelAccess" ("projectId", "allEndpoints", "monthlyCap")
SELECT p.id, TRUE, greatest(100, ceil(2 * dearest.dollars))
FROM "Project" p, LATERAL (
  SELECT max(dollars) AS dollars FROM (
    SELECT sum(dollars) AS dollars FROM "Charge" WHERE "projectId" = p.id GROUP BY date_trunc('month', "createdAt")
  ) months
) dearest
WHERE dearest.dollars IS NOT NULL
  OR NOT EXISTS (SELECT FROM "Member" WHERE "projectId" = p.id)
  OR EXISTS (SELECT FROM "Member" m JOIN "User" u ON u.id = m."userId" WHERE m."projectId" = p.id AND u."isAdmin");
