-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "duplicateOfId" TEXT,
ADD COLUMN     "holds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "matches" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "released" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "duplicateFields" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "holdsDuplicates" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Lookup" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "isOptional" BOOLEAN NOT NULL DEFAULT false,
    "idColumn" TEXT NOT NULL,
    "textColumn" TEXT NOT NULL,
    "fileName" TEXT NOT NULL,
    "rows" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Lookup_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DuplicateKey" (
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "jobId" TEXT NOT NULL,

    CONSTRAINT "DuplicateKey_pkey" PRIMARY KEY ("projectId","key")
);

-- CreateIndex
CREATE UNIQUE INDEX "Lookup_projectId_name_key" ON "Lookup"("projectId", "name");

-- CreateIndex
CREATE INDEX "DuplicateKey_jobId_idx" ON "DuplicateKey"("jobId");

-- CreateIndex
CREATE INDEX "Job_duplicateOfId_idx" ON "Job"("duplicateOfId");

-- AddForeignKey
ALTER TABLE "Lookup" ADD CONSTRAINT "Lookup_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DuplicateKey" ADD CONSTRAINT "DuplicateKey_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_duplicateOfId_fkey" FOREIGN KEY ("duplicateOfId") REFERENCES "Job"("id") ON DELETE SET NULL ON UPDATE CASCADE;
