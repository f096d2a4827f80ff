-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "keptId" TEXT;

-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "lastRefit" JSONB,
ALTER COLUMN "split" DROP NOT NULL;

-- CreateTable
CREATE TABLE "EarlierSchema" (
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "schema" JSONB NOT NULL,
    "replacedBy" TEXT NOT NULL,
    "replacedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "EarlierSchema_pkey" PRIMARY KEY ("projectId","number")
);

-- CreateIndex
CREATE INDEX "Job_keptId_idx" ON "Job"("keptId");

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_keptId_fkey" FOREIGN KEY ("keptId") REFERENCES "Document"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EarlierSchema" ADD CONSTRAINT "EarlierSchema_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A review was the label of a document in a set. That document stays, as the kept copy, and each review gets its own.
INSERT INTO "Document" (id, "projectId", name, hash, pages, label, revision, conflicts, progress)
SELECT j.id, d."projectId", j.name, d.hash, d.pages, d.label, d.revision, d.conflicts, d.progress
FROM "Job" j JOIN "Document" d ON d.id = j."documentId";

INSERT INTO "LabelRevision" ("documentId", number, changes, "authorId", "createdAt")
SELECT j.id, r.number, r.changes, r."authorId", r."createdAt"
FROM "Job" j JOIN "LabelRevision" r ON r."documentId" = j."documentId";

UPDATE "Job" SET "keptId" = "documentId", "documentId" = id WHERE "documentId" IS NOT NULL;
