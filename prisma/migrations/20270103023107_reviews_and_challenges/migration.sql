-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "assigneeId" TEXT,
ADD COLUMN     "auditChance" DOUBLE PRECISION,
ADD COLUMN     "checkedValues" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "openedAt" TIMESTAMP(3),
ADD COLUMN     "reviewedAt" TIMESTAMP(3),
ADD COLUMN     "skippedBy" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "wrongValues" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "auditShare" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "monthlyBudget" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "runsAfter" INTEGER,
ADD COLUMN     "setsAside" BOOLEAN NOT NULL DEFAULT true;

-- CreateTable
CREATE TABLE "Challenge" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "liveId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "snapshotId" TEXT,
    "learnedFrom" INTEGER NOT NULL DEFAULT 0,
    "heldBack" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "spendLimit" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "challengerId" TEXT,
    "comparison" JSONB,
    "failure" TEXT,
    "isDismissed" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Challenge_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Challenge_snapshotId_key" ON "Challenge"("snapshotId");

-- CreateIndex
CREATE INDEX "Challenge_projectId_createdAt_idx" ON "Challenge"("projectId", "createdAt");

-- CreateIndex
CREATE INDEX "Job_projectId_reviewedAt_idx" ON "Job"("projectId", "reviewedAt");

-- AddForeignKey
ALTER TABLE "Challenge" ADD CONSTRAINT "Challenge_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Challenge" ADD CONSTRAINT "Challenge_liveId_fkey" FOREIGN KEY ("liveId") REFERENCES "Config"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Challenge" ADD CONSTRAINT "Challenge_snapshotId_fkey" FOREIGN KEY ("snapshotId") REFERENCES "Snapshot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Challenge" ADD CONSTRAINT "Challenge_challengerId_fkey" FOREIGN KEY ("challengerId") REFERENCES "Config"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_assigneeId_fkey" FOREIGN KEY ("assigneeId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- Programs that were written for 0.1.0 expect values from every document that is done.
UPDATE "Project" SET "setsAside" = false;
