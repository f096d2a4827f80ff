-- CreateTable
CREATE TABLE "KnownReading" (
    "hash" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "KnownReading_pkey" PRIMARY KEY ("hash","key")
);
