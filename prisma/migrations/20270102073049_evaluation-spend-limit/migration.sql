-- AlterTable
ALTER TABLE "EvaluationRequest" ADD COLUMN     "spendLimit" DOUBLE PRECISION NOT NULL DEFAULT 10;
