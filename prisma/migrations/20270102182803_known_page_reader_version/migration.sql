-- AlterTable
ALTER TABLE "KnownPage" ADD COLUMN     "readerVersion" INTEGER NOT NULL DEFAULT 0;
