-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "conflicts" JSONB NOT NULL DEFAULT '[]';
