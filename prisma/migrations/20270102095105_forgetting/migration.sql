-- AlterTable
ALTER TABLE "CachedAnswer" ADD COLUMN     "jobId" TEXT,
ALTER COLUMN "documentId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Snapshot" ADD COLUMN     "deletedTuning" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Config" ADD COLUMN     "forgotten" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "mustRelearn" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "LooseFile" (
    "hash" TEXT NOT NULL,
    "at" TIMESTAMPTZ NOT NULL,
    "removed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "LooseFile_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "PendingPrediction" (
    "configId" TEXT NOT NULL,
    "snapshotId" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "prediction" TEXT NOT NULL,

    CONSTRAINT "PendingPrediction_pkey" PRIMARY KEY ("configId","snapshotId","documentId")
);

-- CreateIndex
CREATE INDEX "LooseFile_removed_at_idx" ON "LooseFile"("removed", "at");

-- CreateIndex
CREATE INDEX "PendingPrediction_documentId_idx" ON "PendingPrediction"("documentId");

-- CreateIndex
CREATE INDEX "CachedAnswer_jobId_idx" ON "CachedAnswer"("jobId");

-- AddForeignKey
ALTER TABLE "CachedAnswer" ADD CONSTRAINT "CachedAnswer_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PendingPrediction" ADD CONSTRAINT "PendingPrediction_configId_snapshotId_fkey" FOREIGN KEY ("configId", "snapshotId") REFERENCES "EvaluationRequest"("configId", "snapshotId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PendingPrediction" ADD CONSTRAINT "PendingPrediction_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;
