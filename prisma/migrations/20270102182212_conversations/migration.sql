-- CreateTable
CREATE TABLE "ModelReading" (
    "id" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "page" INTEGER NOT NULL,
    "box" JSONB NOT NULL,
    "kind" TEXT NOT NULL,
    "markdown" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelReading_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DocumentQuery" (
    "id" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "userId" TEXT,
    "query" TEXT NOT NULL,
    "steps" TEXT NOT NULL DEFAULT '[]',
    "reply" TEXT,
    "error" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "aliveAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "DocumentQuery_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "ModelReading_documentId_idx" ON "ModelReading"("documentId");

-- CreateIndex
CREATE INDEX "DocumentQuery_documentId_idx" ON "DocumentQuery"("documentId");

-- AddForeignKey
ALTER TABLE "ModelReading" ADD CONSTRAINT "ModelReading_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentQuery" ADD CONSTRAINT "DocumentQuery_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentQuery" ADD CONSTRAINT "DocumentQuery_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A model's reading used to overwrite its region. It moves beside it, with the kind that its note names.
INSERT INTO "ModelReading" (id, "documentId", page, box, kind, markdown, model)
SELECT gen_random_uuid()::text, r."documentId", r.number, r.box,
  coalesce((
    SELECT min(split_part(n.key, ' ', 3)) FROM "KnownNote" n
    WHERE n."documentId" = r."documentId" AND n.key LIKE 'parse p' || r.number || 'r' || (r.position + 1) || ' %'
  ), 'text'),
  r.markdown, 'a model'
FROM "KnownRegion" r WHERE r.markdown IS NOT NULL;

DELETE FROM "KnownNote" WHERE key LIKE 'parse %';

-- Those pages are laid out again when they are next needed, which brings their own text back.
DELETE FROM "KnownPage" p USING "ModelReading" m WHERE m."documentId" = p."documentId" AND m.page = p.number;

-- AlterTable
ALTER TABLE "KnownRegion" DROP COLUMN "markdown";
