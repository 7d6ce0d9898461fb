# The image stays mounted for as long as this process lives, however it ends.
folder=$({ (
  "$image" --appimage-mount &
  exec >/dev/null
  while kill -0 $$; do sleep 1; done
  kill $!
) </dev/null 2>/dev/null & } | head -n 1)
if [ -z "$folder" ]; then
  echo "Cannot mount $image; open the Deskhand app once, which mends this command." >&2
  exit 1
fi
exec "$folder/$backend" "$@"
