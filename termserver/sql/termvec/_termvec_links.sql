-- The words by which a text relates one thing to another. Reading drops them as fillers.
create or replace function _termvec_links(normalised text)
returns text[]
language plpgsql immutable parallel safe as $$
declare
    pattern constant text :=
        '\m(?:(due to|secondary to|caused by|because of|debid[oa] a)|(to|into|from|on|with|and|or))\M';
begin
    if normalised !~ pattern then
        return '{}';
    end if;
    return array(
        select case when link[1] is not null then 'cause' when link[2] = 'into' then 'to' else link[2] end
        from regexp_matches(normalised, pattern, 'g') as link);
end
$$;
