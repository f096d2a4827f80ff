-- AlterTable
ALTER TABLE "Config" ADD COLUMN     "checkedReaderVersion" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Evaluation" ADD COLUMN     "readerVersion" INTEGER NOT NULL DEFAULT 0;
