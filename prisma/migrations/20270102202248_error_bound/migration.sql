-- AlterTable
ALTER TABLE "Batch" ADD COLUMN     "maxError" DOUBLE PRECISION NOT NULL DEFAULT 0.02,
ALTER COLUMN "threshold" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "maxError" DOUBLE PRECISION NOT NULL DEFAULT 0.02,
ALTER COLUMN "reviewThreshold" DROP NOT NULL,
ALTER COLUMN "reviewThreshold" DROP DEFAULT;

-- Marks now say what each rule of review would do, row by row. They are made again when they are next looked at.
UPDATE "Prediction" SET "marks" = NULL;
