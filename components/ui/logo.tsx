import Image from "next/image";

export function Logo() {
  return (
    <span className="inline-flex items-center gap-2 font-semibold text-[15px] tracking-tight">
      <Image src="/icon.svg" alt="" width={22} height={22} priority />
      <span className="max-sm:in-[header]:sr-only">DocTune</span>
    </span>
  );
}
