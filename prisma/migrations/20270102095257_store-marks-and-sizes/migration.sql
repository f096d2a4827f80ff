-- AlterTable
ALTER TABLE "Snapshot" DROP COLUMN "hash",
ADD COLUMN     "evalSize" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "testSize" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "SnapshotDocument" ADD COLUMN     "revision" INTEGER;

-- AlterTable
ALTER TABLE "Evaluation" ADD COLUMN     "documents" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN     "marks" TEXT;

UPDATE "Evaluation" e SET "documents" = (SELECT count(*) FROM "Prediction" p WHERE p."evaluationId" = e.id);

UPDATE "Snapshot" s SET
  "evalSize" = (SELECT count(*) FROM "SnapshotDocument" d WHERE d."snapshotId" = s.id AND d.split = 'eval'),
  "testSize" = (SELECT count(*) FROM "SnapshotDocument" d WHERE d."snapshotId" = s.id AND d.split = 'test');
