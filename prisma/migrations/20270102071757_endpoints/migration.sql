-- CreateTable
CREATE TABLE "Endpoint" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "sealedKey" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Endpoint_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EndpointCall" (
    "id" TEXT NOT NULL,
    "endpoint" TEXT NOT NULL,
    "tokens" INTEGER NOT NULL,
    "startedAt" TIMESTAMPTZ NOT NULL,
    "heldUntil" TIMESTAMPTZ,

    CONSTRAINT "EndpointCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Charge" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "dollars" DOUBLE PRECISION NOT NULL,
    "assumed" BOOLEAN NOT NULL DEFAULT true,
    "inputTokens" INTEGER NOT NULL DEFAULT 0,
    "outputTokens" INTEGER NOT NULL DEFAULT 0,
    "heldUntil" TIMESTAMPTZ,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Charge_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CachedAnswer" (
    "key" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "answer" TEXT NOT NULL,

    CONSTRAINT "CachedAnswer_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE UNIQUE INDEX "Endpoint_name_key" ON "Endpoint"("name");

-- CreateIndex
CREATE INDEX "EndpointCall_endpoint_idx" ON "EndpointCall"("endpoint");

-- CreateIndex
CREATE INDEX "Charge_account_idx" ON "Charge"("account");

-- CreateIndex
CREATE INDEX "Charge_projectId_idx" ON "Charge"("projectId");

-- CreateIndex
CREATE INDEX "CachedAnswer_documentId_idx" ON "CachedAnswer"("documentId");

-- AddForeignKey
ALTER TABLE "Charge" ADD CONSTRAINT "Charge_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CachedAnswer" ADD CONSTRAINT "CachedAnswer_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;
