-- CreateTable
CREATE TABLE "DocumentLease" (
    "documentId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "tab" TEXT NOT NULL,
    "heldUntil" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "DocumentLease_pkey" PRIMARY KEY ("documentId")
);

-- AddForeignKey
ALTER TABLE "DocumentLease" ADD CONSTRAINT "DocumentLease_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentLease" ADD CONSTRAINT "DocumentLease_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
