-- CreateTable
CREATE TABLE "KnownPage" (
    "documentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "readBy" TEXT NOT NULL,
    "turn" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "KnownPage_pkey" PRIMARY KEY ("documentId","number")
);

-- CreateTable
CREATE TABLE "KnownRegion" (
    "documentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "box" JSONB NOT NULL,
    "text" TEXT NOT NULL,
    "confidence" DOUBLE PRECISION NOT NULL,
    "cells" JSONB,
    "markdown" TEXT,

    CONSTRAINT "KnownRegion_pkey" PRIMARY KEY ("documentId","number","position")
);

-- CreateTable
CREATE TABLE "KnownNote" (
    "documentId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "KnownNote_pkey" PRIMARY KEY ("documentId","key")
);

-- AddForeignKey
ALTER TABLE "KnownPage" ADD CONSTRAINT "KnownPage_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "KnownRegion" ADD CONSTRAINT "KnownRegion_documentId_number_fkey" FOREIGN KEY ("documentId", "number") REFERENCES "KnownPage"("documentId", "number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "KnownNote" ADD CONSTRAINT "KnownNote_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;
