-- A pattern for `like` that lets other letters stand between a word's own: abd is a%b%d.
create or replace function _termvec_spread(word text)
returns text
language sql stable parallel safe
return array_to_string(string_to_array(word, null), '%');
